<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:cim="http://iec.ch/TC57/2013/CIM-schema-cim16#" xmlns:md="http://iec.ch/TC57/61970-552/ModelDescription/1#">
<md:FullModel rdf:about="urn:uuid:border-SSH"><md:Model.profile>http://entsoe.eu/CIM/SteadyStateHypothesis/1/1</md:Model.profile><md:Model.modelingAuthoritySet>example</md:Model.modelingAuthoritySet></md:FullModel>
<cim:Terminal rdf:about="#_L1T1"><cim:ACDCTerminal.connected>true</cim:ACDCTerminal.connected></cim:Terminal>
<cim:Terminal rdf:about="#_L1T2"><cim:ACDCTerminal.connected>true</cim:ACDCTerminal.connected></cim:Terminal>
<cim:Terminal rdf:about="#_L2T1"><cim:ACDCTerminal.connected>true</cim:ACDCTerminal.connected></cim:Terminal>
<cim:Terminal rdf:about="#_L2T2"><cim:ACDCTerminal.connected>false</cim:ACDCTerminal.connected></cim:Terminal>
<cim:Terminal rdf:about="#_T1T1"><cim:ACDCTerminal.connected>true</cim:ACDCTerminal.connected></cim:Terminal>
<cim:Terminal rdf:about="#_T1T2"><cim:ACDCTerminal.connected>true</cim:ACDCTerminal.connected></cim:Terminal>
<cim:Terminal rdf:about="#_T2T1"><cim:ACDCTerminal.connected>true</cim:ACDCTerminal.connected></cim:Terminal>
<cim:Terminal rdf:about="#_T2T2"><cim:ACDCTerminal.connected>true</cim:ACDCTerminal.connected></cim:Terminal>
<cim:RatioTapChanger rdf:about="#_RTC"><cim:TapChanger.step>12</cim:TapChanger.step><cim:TapChanger.controlEnabled>false</cim:TapChanger.controlEnabled></cim:RatioTapChanger>
<cim:PhaseTapChangerAsymmetrical rdf:about="#_PTC"><cim:TapChanger.step>7</cim:TapChanger.step><cim:TapChanger.controlEnabled>false</cim:TapChanger.controlEnabled></cim:PhaseTapChangerAsymmetrical>
<cim:Terminal rdf:about="#_DT1"><cim:ACDCTerminal.connected>true</cim:ACDCTerminal.connected></cim:Terminal>
<cim:ConformLoad rdf:about="#_D"><cim:EnergyConsumer.p>260</cim:EnergyConsumer.p><cim:EnergyConsumer.q>70</cim:EnergyConsumer.q></cim:ConformLoad>
<cim:Terminal rdf:about="#_KT1"><cim:ACDCTerminal.connected>true</cim:ACDCTerminal.connected></cim:Terminal>
<cim:LinearShuntCompensator rdf:about="#_K"><cim:ShuntCompensator.sections>2</cim:ShuntCompensator.sections><cim:RegulatingCondEq.controlEnabled>false</cim:RegulatingCondEq.controlEnabled></cim:LinearShuntCompensator>
<cim:RegulatingControl rdf:about="#_RC"><cim:RegulatingControl.enabled>true</cim:RegulatingControl.enabled><cim:RegulatingControl.discrete>false</cim:RegulatingControl.discrete><cim:RegulatingControl.targetValue>408</cim:RegulatingControl.targetValue><cim:RegulatingControl.targetValueUnitMultiplier rdf:resource="http://iec.ch/TC57/2013/CIM-schema-cim16#UnitMultiplier.k"/></cim:RegulatingControl>
<cim:Terminal rdf:about="#_GT1"><cim:ACDCTerminal.connected>true</cim:ACDCTerminal.connected></cim:Terminal>
<cim:SynchronousMachine rdf:about="#_G"><cim:RotatingMachine.p>-260</cim:RotatingMachine.p><cim:RotatingMachine.q>0</cim:RotatingMachine.q><cim:SynchronousMachine.referencePriority>1</cim:SynchronousMachine.referencePriority><cim:SynchronousMachine.operatingMode rdf:resource="http://iec.ch/TC57/2013/CIM-schema-cim16#SynchronousMachineOperatingMode.generator"/><cim:RegulatingCondEq.controlEnabled>true</cim:RegulatingCondEq.controlEnabled></cim:SynchronousMachine>
</rdf:RDF>
